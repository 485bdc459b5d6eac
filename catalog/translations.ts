import type { Translations } from '../src/browser/labels.js';
import type { CatalogLabels } from './english.js';

export default {
  vi: {
    closeDialog: 'Đóng',
    dialog: 'Hộp thoại',
    filterOptions: 'Lọc lựa chọn',
    noOptions: 'Không có kết quả',
    dateInput: 'Ngày',
    timeInput: 'Giờ',
    sliderInput: 'Giá trị',
    noRows: 'Không có dữ liệu',
  },
  'zh-Hans': {
    closeDialog: '关闭',
    dialog: '对话框',
    filterOptions: '筛选选项',
    noOptions: '无匹配项',
    dateInput: '日期',
    timeInput: '时间',
    sliderInput: '数值',
    noRows: '暂无数据',
  },
  'zh-Hant': {
    closeDialog: '關閉',
    dialog: '對話方塊',
    filterOptions: '篩選選項',
    noOptions: '沒有相符項目',
    dateInput: '日期',
    timeInput: '時間',
    sliderInput: '數值',
    noRows: '沒有資料',
  },
  ar: {
    closeDialog: 'إغلاق',
    dialog: 'مربع حوار',
    filterOptions: 'تصفية الخيارات',
    noOptions: 'لا توجد نتائج',
    dateInput: 'التاريخ',
    timeInput: 'الوقت',
    sliderInput: 'القيمة',
    noRows: 'لا توجد بيانات',
  },
} satisfies Translations<CatalogLabels>;
